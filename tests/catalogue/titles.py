"""A stored title, of the brand Ambre, and a way to type it that must find it, online or offline."""

NEAR_TITLES = [
    ("Coca Cola", "Coca-Cola"),
    ("Coca Cola", "cocacola"),
    ("Paris, France", "Paris France"),
    ("Noah’s Ark", "Noahs ark"),
    ("Cats & Dogs", "Cats and dogs"),
    ("Lighthouse", "The Lighthouse"),
    ("L’Été", "ete"),
    ("Wasgij No. 2", "Wasgij 2"),
    ("Neuschwanstein", "Nueschwanstien"),
    ("Venice", "Venise"),
    ("Snowy owl", "owl"),
    ("Snowy owl", "The Snowy Owl, 500 pieces"),
    ("Snowy owl", "ambre OWL"),
    ("Harbour at dawn", "Dawn over the harbor"),
    ("Owl", "Great horned owl at night"),
]

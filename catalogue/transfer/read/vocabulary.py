"""The words that headers use. Case, accents, word order and small words do not count."""

from catalogue.transfer.fields import Target

# Headers that name one field. So does each field's own name in an export.
ENGLISH = {
    Target.TITLE: "puzzle, puzzle name, puzzle title, jigsaw, jigsaw name",
    Target.BRAND: "brand name, maker, make, manufacturer, made by, publisher, company",
    Target.PIECES: "piece, piece count, pcs, pc, number of pieces, actual count, number of pcs,"
    "piece number",
    Target.BORDER: "border pieces, edge, edge pieces",
    Target.INSIDE: "inside pieces, inner pieces, interior, interior pieces",
    Target.ROWS: "number of rows, row count",
    Target.COLUMNS: "cols, number of columns, column count",
    Target.ASPECT_RATIO: "ratio, aspect",
    Target.FORMAT: "orientation",
    Target.GRID: "columns x rows",
    Target.ARTIST: "artist name, illustrator, painter, photographer, designer, author, art by,"
    "artwork by",
    Target.IRREGULAR: "no regular grid, no grid, shaped",
    Target.BOX_PIECES: "number of elements, pieces count, box count, count on the box,"
    "pieces on the box, box piece count, nominal pieces, advertised pieces",
    Target.WIDTH: "finished width, length",
    Target.HEIGHT: "finished height",
    Target.SIZE: "finished size, puzzle size, dimension, dimensions, completed size,"
    "finished dimensions",
    Target.BARCODE: "bar code, ean, ean 13, ean code, upc, upc code, gtin, isbn",
    Target.ACQUIRED: "date acquired, acquired on, acquisition date, purchased, purchased on,"
    "purchase date, date purchased, bought, bought on, date bought, acquisition",
    Target.PRICE: "cost, paid, price paid, purchase price, amount paid",
    Target.MISSING_PIECES: "missing, number of missing pieces",
    Target.CHECKED_ON: "date checked, last checked",
    Target.CHECK_METHOD: "how it was checked",
    Target.RATING: "star, stars, star rating, satisfaction",
    Target.PLACE: "location, shelf, storage, stored, kept, where, where it is kept, where kept,"
    "storage location",
    Target.TAGS: "tag, labels, keywords, theme, category, categories",
    Target.NOTES: "comment, comments, remark, remarks, description, observations",
    Target.DONE: "completed, solved, assembled, built, finished",
    Target.FINISHED: "finished at, finished on, date finished, finish date, end date, completed on,"
    "date completed, completion date, date solved, solved on, date done, date built, built on,"
    "date assembled",
    Target.SECONDS: "time, time taken, time spent, solve time, solving time, completion time,"
    "time to complete, duration, seconds to solve, minutes, hours",
    Target.COMPANIONS: "with, with whom, solved with, team members",
    Target.ID: "uuid",
}
FRENCH = {
    Target.TITLE: "titre, nom du puzzle, titre du puzzle, intitulé",
    Target.BRAND: "marque, fabricant, éditeur, nom de la marque",
    Target.PIECES: "nombre de pièce, pièces réelles, nombre réel de pièces, pces",
    Target.BORDER: "bord, bordure, pièces de bord, pièces de bordure",
    Target.INSIDE: "intérieur, intérieures, pièces intérieures",
    Target.ROWS: "lignes, rangées, nombre de lignes",
    Target.COLUMNS: "colonnes, nombre de colonnes",
    Target.ASPECT_RATIO: "rapport, rapport d’aspect, proportions",
    Target.GRID: "grille, colonnes x lignes",
    Target.ARTIST: "artiste, illustrateur, illustratrice, peintre, photographe, auteur",
    Target.IRREGULAR: "irrégulier, sans grille, pas de grille régulière, sans grille régulière",
    Target.BOX_PIECES: "pièces sur la boîte, nombre sur la boîte, nombre de pièces sur la boîte,"
    "pièces boîte, pièces annoncées, nombre d’éléments",
    Target.WIDTH: "largeur, longueur",
    Target.HEIGHT: "hauteur",
    Target.SIZE: "taille finie",
    Target.BARCODE: "code-barres, code-barre, code à barres",
    Target.STATUS: "statut",
    Target.ACQUIRED: "date d’achat, acheté le, acquis le, date d’acquisition",
    Target.PRICE: "prix, prix d’achat, prix payé, coût",
    Target.MISSING_PIECES: "pièces manquantes, manquantes, nombre de pièces manquantes",
    Target.CHECKED_ON: "vérifié le, date de vérification",
    Target.CHECK_METHOD: "méthode de vérification",
    Target.RATING: "évaluation, étoiles, appréciation",
    Target.PLACE: "emplacement, rangement, lieu de rangement, étagère",
    Target.TAGS: "étiquette, mots-clés, catégorie",
    Target.NOTES: "commentaire, remarque",
    Target.DONE: "fait, fini, terminé, réalisé, assemblé, monté",
    Target.FINISHED: "terminé le, fini le, fait le, réalisé le, assemblé le, monté le, date de fin,"
    "date de réalisation, date d’achèvement",
    Target.SECONDS: "temps, durée, temps passé, temps de réalisation, chrono, secondes, heures",
    Target.COMPANIONS: "avec, avec qui",
}
# Headers that leave it to the cells. Of senses that fit equally, the first wins.
VAGUE = {
    "name, nom": (Target.TITLE,),
    "count": (Target.PIECES,),
    "size, taille": (Target.SIZE, Target.PIECES),
    "format": (Target.FORMAT, Target.SIZE),
    "state, progress, état, avancement": (Target.STATUS, Target.DONE),
    "amount, montant": (Target.PRICE,),
    "achat": (Target.ACQUIRED, Target.PRICE),
    "finish, end, fin": (Target.FINISHED,),
    "score": (Target.RATING,),
    "note": (Target.NOTES, Target.RATING),
    "date": (Target.ACQUIRED, Target.FINISHED),
}

SMALL_WORDS = "of the de du des d la le l"
# Beside a header, these leave its sense as it is.
IDLE_WORDS = (
    "total totale product produit item article puzzle jigsaw overall global globale final finale "
    "full approx approximate approximatif approximative exact exacte official officiel officielle "
    "main principal principale optional facultatif current actuel actuelle when en"
)
# These are passed over last of all, since each can also be a header: "Nom de l’artiste".
GENERAL_WORDS = "name nom"
# These make a column the owner's own, so that it beats one with the bare word.
OWN_WORDS = (
    "my your our own personal actual paid "
    "ma mon mes ta ton votre notre perso personnel personnelle paye"
)
# So do these, but they are never passed over: "Place of purchase" is no place.
PURCHASE_WORDS = "purchase achat"
# With one of these, a column is about something for which there is no field.
OTHER_SUBJECTS = (
    "sold sell selling sale resale retail rrp msrp shipping postage vente revente vendu neuf port "
    "start started begun debut commence creation created added updated ajout release released "
    "year annee per average avg community moyen moyenne estimated estime target goal objectif "
    "record best fastest meilleur rank spare damaged lent due prete gift cadeau shop store magasin "
    "colour color couleur url link lien photo image picture type id country pays weight poids "
    "quality qualite difficulty difficulte level niveau condition quantity quantite qty copies"
)
# The same, for one field only: "Box size", "Place of purchase".
_OF_SOMETHING_ELSE = "box boite piece pieces"
OTHER_SUBJECTS_BY_FIELD = {
    Target.SIZE: _OF_SOMETHING_ELSE,
    Target.WIDTH: _OF_SOMETHING_ELSE,
    Target.HEIGHT: _OF_SOMETHING_ELSE,
    Target.PLACE: "purchase purchased bought achat",
    Target.PIECES: "size taille shape forme",
}

# A column of these holds brands, whatever its header.
WELL_KNOWN_BRANDS = (
    "anatolian, bluebird, buffalo, castorland, ceaco, clementoni, cobble hill, djeco, educa,"
    "eeboo, eurographics, falcon, galison, gibsons, grafika, heye, jumbo, liberty, masterpieces,"
    "mudpuppy, nathan, piatnik, pintoo, pomegranate, ravensburger, schmidt, springbok, sunsout,"
    "trefl, wasgij, wentworth, white mountain"
)

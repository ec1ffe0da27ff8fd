from tests.routes import LOGIN, MARKUP, Route, members_only, owner_only, public


def routes(owner):
    wish = owner.puzzles.create(title=MARKUP, brand=MARKUP, barcode="88", status="wishlist")
    return [
        members_only("catalogue:barcode", query={"code": "88", "title": MARKUP}),
        members_only("catalogue:read_barcode", data={}),
        members_only("catalogue:shelf"),
        members_only("catalogue:shelf", data={"title": MARKUP, "brand": MARKUP}, status=302),
        members_only("catalogue:shelf_check", query={"barcode": "88"}),
        owner_only("catalogue:shelf_undo", wish.pk, data={}, status=302, anonymous=LOGIN),
        owner_only("catalogue:bought", wish.pk, data={}, status=302, anonymous=LOGIN),
        public("catalogue:service_worker"),
        Route("catalogue:offline_copy", stranger=200, anonymous=403),
    ]

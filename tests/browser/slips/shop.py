from tests.browser.slips import SENT_BY_THE_PAGE

SENT_BY_THE_PAGE["catalogue:barcode"] = "Choosing a photo sends it, and nothing is stored."

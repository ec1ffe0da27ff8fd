from catalogue.forms.calculator import HUNDREDTH, FactsForm

__all__ = ["HUNDREDTH", "FactsForm"]

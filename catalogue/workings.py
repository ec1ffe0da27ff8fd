from catalogue.pages.calculation import DISPLAY_ORDER
from catalogue.pages.calculation import Calculation as Workings

__all__ = ["DISPLAY_ORDER", "Workings"]

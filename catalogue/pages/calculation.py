from catalogue.calculation import DISPLAY_ORDER, Calculation

__all__ = ["DISPLAY_ORDER", "Calculation"]

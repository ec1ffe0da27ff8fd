from catalogue.jigsaw.solver import grid_behind_box_count

__all__ = ["grid_behind_box_count"]

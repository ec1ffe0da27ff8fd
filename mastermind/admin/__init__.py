from mastermind.admin import games, preferences, shared_codes, training

__all__ = ["games", "preferences", "shared_codes", "training"]

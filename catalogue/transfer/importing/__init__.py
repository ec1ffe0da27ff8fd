"""Takes a file into a collection, in steps that can each be repeated.

    uploading -> loading -> (the user checks the columns) -> planning -> photos
              -> (the user confirms) -> publishing -> (perhaps) undoing

Only `publishing` and `undoing` touch the collection.
"""

"""From a record and a stored puzzle to an addition, changes, conflicts or nothing. No queries."""

"""From bytes to a table, to what each column holds, to records. Imports no Django."""

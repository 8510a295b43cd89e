"""The same battles under different rules or figures, and the report on them."""

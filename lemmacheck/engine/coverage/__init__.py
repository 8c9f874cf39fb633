"""What a pass must cover: the values beyond the searched range, toward each unbounded or exclusive bound."""

"""The names of the lists that have rows."""

from django.db import connection

# Each step jumps along an index to the next name. DISTINCT would read every row of every list.
_NEXT = """
    SELECT list_name FROM agents_row
    WHERE ended_by_id IS NULL AND ended_by_ruling_id IS NULL AND list_name > {} ORDER BY list_name LIMIT 1
"""
_NAMES = f"""
    WITH RECURSIVE lists (name) AS (
        SELECT ({_NEXT.format("''")})
        UNION ALL SELECT ({_NEXT.format("name")}) FROM lists WHERE name IS NOT NULL
    )
    SELECT name FROM lists WHERE name IS NOT NULL LIMIT %s
"""  # noqa: S608


def list_names(most: int = 2**31) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(_NAMES, [most])
        return [name for (name,) in cursor.fetchall()]

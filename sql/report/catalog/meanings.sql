-- One row per name of a public column: its comment in match_alpha, or else in the first relation that has one.
select
    column_name,
    first(comment order by table_name != 'match_alpha', table_name) as comment
from duckdb_columns()
where database_name = current_database() and schema_name = 'main' and comment is not null
group by column_name;

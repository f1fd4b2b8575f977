-- One row per table, view and table macro in schema main, the user's own included.
with objects as (
    select
        database_name,
        schema_name,
        table_name as relation,
        'table' as kind,
        comment
    from duckdb_tables()
    union all
    select
        database_name,
        schema_name,
        view_name,
        'view' as kind,
        comment
    from duckdb_views()
    where not internal
    union all
    select
        database_name,
        schema_name,
        function_name,
        'macro' as kind,
        concat_ws(' ', comment, 'Parameters: ' || array_to_string(parameters, ', ') || '.') as comment
    from duckdb_functions()
    where not internal and function_type = 'table_macro'
)

select
    relation,
    kind,
    comment
from objects
where database_name = current_database() and schema_name = 'main'
order by relation;

-- The name of an id from a short list. Unlike a join, it costs nothing in a query that does not select it.
create or replace macro _data.name_of(wanted, code) as (
    list_extract(
        (select list(name order by id) from _data.names_of(wanted)),
        list_position((select list(id order by id) from _data.names_of(wanted)), code)
    )
);

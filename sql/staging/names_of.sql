-- One row per id of a kind.
create or replace macro _data.names_of(wanted) as table (
    select
        id,
        name
    from _data.names
    where kind = wanted
);

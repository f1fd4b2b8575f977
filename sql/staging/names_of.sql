-- One row per id of a kind. The grouping shows the planner that the id is unique, so that it drops an unused join.
create or replace macro _data.names_of(wanted) as table (
    select
        id,
        any_value(name) as name
    from _data.names
    where kind = wanted
    group by id
);

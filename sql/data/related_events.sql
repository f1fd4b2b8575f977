-- One row per link from an event to another. unmatched_id is set when the match has no such event.
-- Each compression is the one that DuckDB would choose, which saves it trying the others.
-- The linter cannot parse that clause.
create table if not exists _data.related_events (  -- noqa: PRS
    match_id integer not null using compression rle,
    event_number integer not null using compression bitpacking,
    related_number integer using compression bitpacking,
    unmatched_id varchar using compression dictionary
);

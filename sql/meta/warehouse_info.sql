-- One row: what this file is and what wrote it.
create table if not exists warehouse_info (
    format_name varchar not null,
    format_version integer not null,
    toolkit_version varchar not null,
    is_simulated boolean,
    built_at timestamp
);

-- One row per rule and match that breaks it, so that a build need not scan unchanged matches again.
create table if not exists _meta.findings (
    expectation varchar not null,
    match_id integer not null,
    unexpected_count bigint not null,
    example varchar
);

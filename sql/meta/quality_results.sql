-- One row per data-quality check, as last run.
create table if not exists quality_results (
    suite varchar not null,
    expectation varchar not null,
    severity varchar not null,
    success boolean not null,
    unexpected_count bigint not null,
    example varchar,
    description varchar not null
);

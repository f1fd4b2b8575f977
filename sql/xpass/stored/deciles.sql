-- The rows of _xpass.grading, stored so that reading a model's scores scans no passes.
create table if not exists _xpass.deciles (
    model_name varchar not null,
    scope varchar not null,
    competition_id integer,
    season_id integer,
    subset varchar not null,
    decile integer not null,
    team_match_count integer not null,
    completed bigint not null,
    failed bigint not null,
    expected double not null,
    log_loss_sum double not null,
    squared_error_sum double not null,
    ordered_pairs double not null,
    completed_from_half bigint not null,
    failed_from_half bigint not null,
    completed_from_average bigint not null,
    failed_from_average bigint not null
);

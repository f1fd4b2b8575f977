-- One row per model and fold. booster is XGBoost's own UBJSON.
create table if not exists _xpass.models (
    model_name varchar not null,
    fold integer not null,
    pass_count integer not null,
    completed_count integer not null,
    settings varchar not null,
    booster blob not null
);

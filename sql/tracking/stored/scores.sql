-- One row per candidate: what the models make of it.
create table if not exists _tracking.scores (
    match_id varchar not null,
    pass_id varchar not null,
    target_id varchar not null,
    style varchar not null,
    block_probability double not null,
    xpass double not null
);

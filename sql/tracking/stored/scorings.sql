-- One row per scored pass: which model scored it, and what the simpler models of the ablation say.
create table if not exists _tracking.scorings (
    match_id varchar not null,
    pass_id varchar not null,
    scored_by varchar not null,
    fold integer not null,
    training_count integer not null,
    is_blocking_learned boolean not null,
    receiver_agnostic double not null,
    event_only double not null,
    constant double not null
);

-- One row per scored pass. Decimals add up exactly, so that no total depends on the order of the rows.
create table if not exists _xpass.passes (
    match_id integer not null,
    event_id varchar not null,
    team_id integer not null,
    player_id integer,
    is_complete boolean not null,
    is_first_half_outfield boolean not null,
    xpass decimal(5, 4) not null,
    xpass_release decimal(5, 4) not null
);

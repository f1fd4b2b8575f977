-- One row per team and season: the interval of its mean α, and its α shrunk toward the league.
create table if not exists _estimates.teams (
    competition_id integer,
    season_id integer,
    team_id integer not null,
    alpha_low double,
    alpha_high double,
    shrunk_alpha double,
    shrunk_low double,
    shrunk_high double
);

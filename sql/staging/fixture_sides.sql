-- One row per team in a listed match.
create or replace view _data.fixture_sides as
select
    match_id,
    competition_id,
    season_id,
    match_date,
    stage_name,
    true as is_home,
    home_team_id as team_id,
    home_team_name as team_name,
    home_team_gender as gender,
    home_team_country_id as country_id,
    home_team_country_name as country_name,
    away_team_id as opponent_id,
    home_score as goals_for,
    away_score as goals_against
from _data.fixtures
union all
select
    match_id,
    competition_id,
    season_id,
    match_date,
    stage_name,
    false as is_home,
    away_team_id as team_id,
    away_team_name as team_name,
    away_team_gender as gender,
    away_team_country_id as country_id,
    away_team_country_name as country_name,
    home_team_id as opponent_id,
    away_score as goals_for,
    home_score as goals_against
from _data.fixtures;

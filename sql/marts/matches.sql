-- One row per match whose events are loaded. A match from a bare event file has only its id.
create or replace view matches as
select
    files.match_id,
    fixtures.competition_id,
    seasons.competition_name,
    fixtures.season_id,
    seasons.season_name,
    fixtures.match_date,
    fixtures.kick_off,
    fixtures.match_week,
    fixtures.stage_id,
    fixtures.stage_name,
    fixtures.home_team_id,
    home_teams.team_name as home_team_name,
    fixtures.away_team_id,
    away_teams.team_name as away_team_name,
    fixtures.home_score,
    fixtures.away_score,
    fixtures.home_team_group,
    fixtures.away_team_group,
    fixtures.stadium_id,
    fixtures.stadium_name,
    fixtures.stadium_country_id,
    fixtures.stadium_country_name,
    fixtures.referee_id,
    fixtures.referee_name,
    fixtures.referee_country_id,
    fixtures.referee_country_name,
    fixtures.match_status,
    fixtures.match_status_360,
    fixtures.last_updated,
    fixtures.last_updated_360,
    fixtures.data_version,
    fixtures.shot_fidelity_version,
    fixtures.xy_fidelity_version,
    coalesce(seasons.gender, fixtures.home_team_gender) as gender
from _data.files
left join _data.fixtures on files.match_id = fixtures.match_id
left join _data.seasons on fixtures.competition_id = seasons.competition_id and fixtures.season_id = seasons.season_id
left join _data.team_names as home_teams on fixtures.home_team_id = home_teams.team_id
left join _data.team_names as away_teams on fixtures.away_team_id = away_teams.team_id
where files.part = 'events';

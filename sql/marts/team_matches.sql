-- One row per team and loaded match, with the opponent beside it.
create or replace view team_matches as
select
    sides.match_id,
    sides.team_id,
    teams.team_name,
    others.team_id as opponent_id,
    opponents.team_name as opponent_name,
    fixtures.competition_id,
    seasons.competition_name,
    fixtures.season_id,
    seasons.season_name,
    fixtures.match_date,
    fixtures.is_home,
    coalesce(fixtures.goals_for, sides.goal_count) as goals_for,
    coalesce(fixtures.goals_against, others.goal_count) as goals_against,
    sides.formation,
    sides.has_red_card
from _networks.screened as sides
left join _networks.screened as others on sides.match_id = others.match_id and sides.team_id != others.team_id
left join _data.fixture_sides as fixtures on sides.match_id = fixtures.match_id and sides.team_id = fixtures.team_id
left join _data.seasons on fixtures.competition_id = seasons.competition_id and fixtures.season_id = seasons.season_id
left join _data.team_names as teams on sides.team_id = teams.team_id
left join _data.team_names as opponents on others.team_id = opponents.team_id;

-- Warning: the goals in the events, shoot-outs aside, add up to the listed score.
select
    sides.match_id,
    'team ' || sides.team_id || ' scores ' || screened.goal_count || ', listed ' || sides.goals_for as detail
from _data.fixture_sides as sides
inner join _networks.screened on sides.match_id = screened.match_id and sides.team_id = screened.team_id
where sides.goals_for != screened.goal_count;

-- One row per season and team, and one per player of it. By xpass_release: xpass excuses a pass for being cut out.
create or replace view _xpass.totalling as
select
    fixtures.competition_id,
    fixtures.season_id,
    passes.team_id,
    passes.player_id,
    grouping(passes.player_id) = 1 as is_team,
    count(distinct passes.match_id) as match_count,
    count(*) as attempts,
    count(*) filter (where passes.is_complete) as completed,
    sum(passes.xpass_release) as expected,
    sum(passes.xpass_release * (1 - passes.xpass_release)) as variance,
    count(*) filter (where passes.xpass_release < 0.5) as risky_count,
    count(*) filter (where passes.xpass_release >= 0.9) as safe_count
from _xpass.passes
left join _data.fixtures on passes.match_id = fixtures.match_id
group by fixtures.competition_id, fixtures.season_id, passes.team_id, rollup (passes.player_id);

-- One row per match with the id $wanted: from events, from tracking, or one of each.
with named as (
    select
        cast(match_id as varchar) as id,
        string_agg(team_name, ' v ' order by is_home desc, team_id asc) as teams,
        string_agg(cast(goals_for as varchar), '–' order by is_home desc, team_id asc) as score,
        any_value(match_date) as match_date
    from team_matches
    where match_id = try_cast($wanted as integer)
    group by match_id
)

select
    'events' as kind,
    id,
    concat_ws(', ', teams, score, strftime(match_date, '%-d %B %Y')) as name
from named
where id = $wanted
union all
select
    'tracked' as kind,
    match_id,
    team_names
from tracked_matches
where match_id = $wanted;

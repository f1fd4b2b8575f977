-- One row per reason for which a chosen first half is left out.
select
    reason,
    count(*) as side_count
from excluded_networks
where
    list_contains($seasons, concat(competition_id, '/', season_id))
    and match_id = coalesce($match_id, match_id)
    and team_id = coalesce($team_id, team_id)
group by reason
order by side_count desc, reason asc;

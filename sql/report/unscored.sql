-- One row per reason for which a pass has no xPass, in one tracked match or in all.
select
    reason,
    count(*) as pass_count
from tracked_passes
where $has_tracking and reason is not null and match_id = coalesce($match_id, match_id)
group by reason
order by pass_count desc, reason asc;

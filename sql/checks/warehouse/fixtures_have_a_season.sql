-- Invariant: every listed match refers to a known season.
select
    fixtures.match_id,
    'season ' || fixtures.competition_id || '/' || fixtures.season_id as detail
from _data.fixtures
left join _data.seasons on fixtures.competition_id = seasons.competition_id and fixtures.season_id = seasons.season_id
where seasons.season_id is null;

-- One row per folder or server that StatsBomb matches in this file came from.
create or replace view sources as
select
    source,
    count(*) as match_count
from _data.files
where part = 'events'
group by source;

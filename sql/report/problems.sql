-- One row for each of the 20 worst kinds of problem with the chosen seasons' files.
-- A report is sent on, so it leaves out the details, which can name a folder or a server.
select
    case
        when is_error then 'The file could not be used'
        else 'The file ' || regexp_extract(problem, '^[^:;.]*')
    end as kind,
    count(*) as file_count,
    min(regexp_extract(path, '(matches/)?([^/\\]+[/\\])?[^/\\]*$')) as example
from load_problems
where $is_everything or list_contains($seasons, concat(competition_id, '/', season_id))
group by kind
order by bool_or(is_error) desc, file_count desc, kind asc
limit 20;

-- The rows of error_densities at the highest α, for the shortest and the longest sequences.
select * from error_densities
qualify alpha = max(alpha) over () and pass_count in (min(pass_count) over (), max(pass_count) over ())
order by pass_count, error;

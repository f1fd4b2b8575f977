-- Whether an event's flags hold the given one. StatsBomb leaves a false flag out.
create or replace macro _data.has_flag(flags, flag) as coalesce(contains(flags, ',' || flag || ','), false);

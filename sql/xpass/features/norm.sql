-- The length of a vector, a little more so that it can be divided by.
create or replace macro _xpass.norm(dx, dy) as sqrt(dx * dx + dy * dy) + 0.1;

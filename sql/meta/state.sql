-- One row per fact that the toolkit keeps between runs, such as a model's settings. The value is JSON.
create table if not exists _meta.state (
    key varchar not null,
    value varchar not null
);

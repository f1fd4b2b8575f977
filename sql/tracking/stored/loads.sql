-- One row per tracked match: where it came from. The fingerprint covers its files and the release that read them.
create table if not exists _tracking.loads (
    match_id varchar not null,
    source varchar not null,
    source_format varchar not null,
    fingerprint varchar not null
);

-- Long ids, which cannot be mistaken for anything else in a message.
alter table book alter id restart with 7000000;

-- What was committed, in the database's own words. The row's lock puts each book's changes in order.
create table title_change (
    number      bigint generated always as identity primary key,
    transaction bigint not null default txid_current(),
    book_id     bigint not null,
    title       text not null
);

create function record_title() returns trigger language plpgsql as $$
begin
    insert into title_change (book_id, title) values (new.id, new.title);
    return null;
end $$;

create trigger record_title after insert or update on book for each row execute function record_title();

CREATE INDEX ON outbox (subject) WHERE from_category IS DISTINCT FROM to_category;

-- The product's moves between lists that the cache may not have heard of. A volatile function takes a snapshot of its
-- own, so a write that calls it also sees the move for whose row lock it has just waited.
CREATE FUNCTION undelivered_moves(product bigint) RETURNS SETOF outbox LANGUAGE sql VOLATILE AS $$
    SELECT DISTINCT ON (from_category, to_category) * FROM outbox
    WHERE subject = product::text AND from_category IS DISTINCT FROM to_category
$$;

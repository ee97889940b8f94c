-- A deleted product keeps its row, so that its version goes on growing if it is created again.
CREATE TABLE products (
    id         bigint PRIMARY KEY,
    name       text NOT NULL,
    category   text,                          -- null once deleted
    was_in     text,                          -- the category before the latest write, whose lists that write must reach
    price_kobo bigint NOT NULL CHECK (price_kobo >= 0),
    stock      integer NOT NULL CHECK (stock >= 0),
    featured   boolean NOT NULL DEFAULT false,
    views      bigint NOT NULL DEFAULT 0,
    version    bigint NOT NULL DEFAULT 1
);
CREATE INDEX ON products (category, id);
CREATE INDEX ON products (id) WHERE featured;
CREATE VIEW on_sale AS SELECT * FROM products WHERE category IS NOT NULL;

CREATE TABLE reviews (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    product_id bigint NOT NULL REFERENCES products,
    rating     integer NOT NULL CHECK (rating BETWEEN 1 AND 5),
    text       text NOT NULL
);
CREATE INDEX ON reviews (product_id, id);

CREATE TABLE carts (
    customer_id text PRIMARY KEY,
    product_ids bigint[] NOT NULL,
    quantities  integer[] NOT NULL
);

CREATE TABLE orders (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    customer_id text NOT NULL,
    product_ids bigint[] NOT NULL,
    quantities  integer[] NOT NULL,
    total_kobo  bigint NOT NULL
);

-- Changes that have committed and that the cache may not have heard of.
CREATE TABLE outbox (
    change_id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind          text NOT NULL CHECK (kind IN ('PRODUCT', 'REVIEWS', 'CART')),
    subject       text NOT NULL,              -- the product's or the customer's id
    from_category text,                       -- null if the product is new
    to_category   text,                       -- null if it was deleted
    made_at       timestamptz NOT NULL DEFAULT clock_timestamp()
);

-- The last batch of view counts that each process wrote, so that a batch sent twice counts once.
CREATE TABLE view_batches (
    writer bigint PRIMARY KEY,
    number bigint NOT NULL
);

INSERT INTO products (id, name, category, price_kobo, stock, featured) VALUES
    (1, 'Rice, 5 kg', 'grains', 950000, 100, true),
    (2, 'Groundnut oil, 1 L', 'oils', 250050, 100, true),
    (3, 'Sugar, 1 kg', 'baking', 120000, 100, true);

-- Enough to page through: ids 101 to 220. Id 4 stays free, as the product that is not found.
INSERT INTO products (id, name, category, price_kobo, stock)
SELECT 100 + row_number() OVER (ORDER BY category, name, size), name || ', ' || size || ' ' || unit, category, price * size, 100
FROM (VALUES
    ('Brown beans', 'grains', 'kg', 210000), ('Garri', 'grains', 'kg', 90000), ('Maize', 'grains', 'kg', 80000),
    ('Millet', 'grains', 'kg', 95000), ('Ofada rice', 'grains', 'kg', 260000), ('Sorghum', 'grains', 'kg', 85000),
    ('Coconut oil', 'oils', 'L', 640000), ('Palm oil', 'oils', 'L', 180000), ('Soya oil', 'oils', 'L', 270000),
    ('Cassava flour', 'baking', 'kg', 100000), ('Semolina', 'baking', 'kg', 160000), ('Wheat flour', 'baking', 'kg', 140000)
) AS goods (name, category, unit, price), generate_series(1, 10) AS size;

-- What a shop on the first schema may hold. Every later release must open it, so never edit this file.
INSERT INTO products (id, name, category, was_in, price_kobo, stock, views, version) VALUES
    (500, 'Egusi, "ground" ₦', 'soup', 'seeds', 300000, 7, 41, 9),
    (501, 'Discontinued', NULL, 'soup', 100, 0, 0, 4);
INSERT INTO reviews (product_id, rating, text) VALUES (500, 5, 'Fresh');
INSERT INTO carts VALUES ('old-customer', '{500}', '{2}');
INSERT INTO orders (customer_id, product_ids, quantities, total_kobo) VALUES ('old-customer', '{500}', '{1}', 300000);
INSERT INTO outbox (kind, subject, from_category, to_category) VALUES ('PRODUCT', '500', 'seeds', 'soup');
INSERT INTO view_batches VALUES (1, 12);

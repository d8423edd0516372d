"use strict";

function storesInCity(db) {
  return (req, res, next) => {
    const city = String(req.query.city || "").trim();
    if (!city) {
      return res.status(400).json({ error: "city is required" });
    }
    db.query("SELECT name, street, opens, closes FROM stores WHERE city = ?", [city])
      .then(([rows]) => res.json({ city, stores: rows }))
      .catch(next);
  };
}

module.exports = { storesInCity };

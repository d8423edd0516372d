# The search index, which only the app's own network can reach.
services:
  search:
    image: getmeili/meilisearch:v1.9.0
    restart: always
    environment:
      MEILI_ENV: production
      MEILI_NO_ANALYTICS: "true"
      MEILI_MASTER_KEY: ${SEARCH_MASTER_KEY:?}
    networks: [backend]
    volumes:
      - search-data:/meili_data

networks:
  backend:
    internal: true

volumes:
  search-data:

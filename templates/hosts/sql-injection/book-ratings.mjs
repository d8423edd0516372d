const MIN_REVIEWS = 3;

export async function authorRating(request, database) {
  const author = new URL(request.url).searchParams.get("author") ?? "";
  const summary = await database.get(
    "SELECT COUNT(*) AS reviews, AVG(stars) AS stars FROM ratings WHERE author = ?",
    [author],
  );
  // An average of one or two reviews says more about the reviewers.
  const rated = summary.reviews >= MIN_REVIEWS;
  return Response.json({
    reviews: summary.reviews,
    stars: rated ? Math.round(summary.stars * 10) / 10 : null,
  });
}

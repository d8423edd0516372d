/** Takes the signed-in member off one mailing list. */
export async function leaveList(request, member, db) {
  const { list } = await request.json();
  if (typeof list !== "string" || list === "") {
    return Response.json({ error: "Name the list to leave" }, { status: 422 });
  }
  const outcome = await db.run(
    "DELETE FROM memberships WHERE member_id = ? AND list_name = ?",
    [member.id, list],
  );
  if (outcome.changes === 0) {
    return Response.json({ error: "You are not on that list" }, { status: 404 });
  }
  return new Response(null, { status: 204 });
}

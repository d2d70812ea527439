#include "protocol/connection.h"

#include <gmock/gmock.h>

namespace tracelsp::protocol {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = IncomingKind;

IncomingMessage decodeMembers(const std::string &members) {
  return decodeMessage({.body = R"({"jsonrpc":"2.0",)" + members + "}"});
}

TEST(IncomingMessage, ClassifiesKinds) {
  EXPECT_EQ(decodeMembers(R"("id":1,"method":"m")").kind, Kind::Request);
  EXPECT_EQ(decodeMembers(R"("method":"m","params":null)").kind, Kind::Notification);
  EXPECT_TRUE(decodeMembers(R"("id":1,"result":null)").succeeded);
  const IncomingMessage errorResponse = decodeMembers(R"("id":null,"error":{"code":1})");
  EXPECT_EQ(errorResponse.kind, Kind::Response);
  EXPECT_FALSE(errorResponse.succeeded);
}

TEST(IncomingMessage, PreservesIds) {
  for (const std::string id : {"0", "-7", "18446744073709551615", R"("7")", R"("a\"é")"})
    EXPECT_EQ(decodeMembers(R"("method":"m","id":)" + id).id, id);
}

TEST(IncomingMessage, InvalidRequestsKeepAnIdOnlyIfItIsValid) {
  const std::pair<const char *, const char *> cases[] = {
      {R"("id":1.5,"method":"m")", "null"}, {R"("id":null,"method":"m")", "null"},
      {R"("id":[],"method":"m")", "null"},  {R"("id":3)", "3"},
      {R"("id":3,"method":4)", "3"},        {R"("id":3,"method":"m","params":"x")", "3"}};
  for (const auto &[members, id] : cases) {
    const IncomingMessage incoming = decodeMembers(members);
    ASSERT_TRUE(incoming.error) << members;
    EXPECT_EQ(getRpcErrorCode(*incoming.error), RpcErrorCode::InvalidRequest);
    EXPECT_EQ(incoming.id, id);
  }
}

struct ConnectionTest : testing::Test {
  std::vector<std::string> sent;
  Connection connection{
      [this](std::string_view frame) { sent.emplace_back(frame.substr(frame.find('{'))); }};
};

TEST_F(ConnectionTest, DropsASecondReply) {
  {
    Reply reply(connection, "1");
    reply.send(Result<std::monostate>());
    reply.send(Result<int>(2));
    reply.sendError(RpcErrorCode::InternalError, "late");
  }
  EXPECT_THAT(sent, ElementsAre(R"({"jsonrpc":"2.0","id":1,"result":null})"));
}

TEST_F(ConnectionTest, CancelsARequestThatHasNoReply) {
  {
    const Reply reply(connection, "1");
  }
  EXPECT_THAT(sent, ElementsAre(HasSubstr("-32800")));
}

TEST_F(ConnectionTest, ReportsASystemErrorWithItsCause) {
  Reply(connection, "1")
      .send(Result<int>(makeError("cannot read \xFF", make_error_code(std::errc::is_a_directory))));
  EXPECT_THAT(sent, ElementsAre(R"({"jsonrpc":"2.0","id":1,"error":{"code":-32803,"message":)"
                                "\"cannot read \uFFFD: Is a directory\"}}"));
}

TEST_F(ConnectionTest, CallsAResponseHandlerOnce) {
  std::vector<bool> outcomes;
  connection.sendRequest("first");
  connection.sendRequest("second", 0, [&](bool succeeded) { outcomes.push_back(succeeded); });
  for (const char *members : {R"("id":1,"result":1)", R"("id":"2","result":1)",
                              R"("id":2,"error":{})", R"("id":2,"result":1)"})
    connection.handleResponse(decodeMembers(members));
  EXPECT_THAT(outcomes, ElementsAre(false));
}

} // namespace
} // namespace tracelsp::protocol

#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const int status = RUN_ALL_TESTS();
    const bool skipped_in_ci =
        std::getenv("CI") != nullptr && testing::UnitTest::GetInstance()->skipped_test_count() > 0;
    return skipped_in_ci ? EXIT_FAILURE : status;
}

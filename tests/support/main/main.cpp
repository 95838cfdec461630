#include <levelc/contract.hpp>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
    levelc::detail::checks_contracts = true;
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}

#include "scene/transform_reader.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bake::scene {
namespace {

enum TransformKey : std::size_t { position_key, rotation_key, scale_key, euler_key, matrix_key };
constexpr std::array<std::string_view, 5> transform_keys{"position", "rotation", "scale", "euler", "matrix"};

struct SineCosine {
    double sine;
    double cosine;
};

/// The C library's sine differs between processors. This one is exact at multiples of 90 degrees, too.
SineCosine sine_cosine(double degrees) {
    const double turn = std::fmod(degrees, 360);
    const double quarters = std::round(turn / 90);
    const double angle = (turn - quarters * 90) * (std::numbers::pi / 180);
    double sine = 1;
    double cosine = 1;
    for (int term = 18; term > 0; term -= 2) {
        sine = 1 - sine * angle * angle / (term * (term + 1));
        cosine = 1 - cosine * angle * angle / (term * (term - 1));
    }
    SineCosine result{sine * angle, cosine};
    for (int left = static_cast<int>(quarters + 4) % 4; left > 0; --left) result = {result.cosine, -result.sine};
    return result;
}

template <std::size_t Count>
bool read_finite(json::Reader& reader, json::ValueReader& values, std::array<float, Count>& numbers) {
    const std::uint32_t offset = reader.offset();
    if (!values.floats(numbers)) return false;
    if (std::none_of(numbers.begin(), numbers.end(), [](float number) { return std::isinf(number); })) return true;
    values.error(offset, "a transform must be finite");
    return false;
}

Vec3 read_vector(json::Reader& reader, json::ValueReader& values, float initial) {
    std::array<float, 3> numbers{initial, initial, initial};
    if (!read_finite(reader, values, numbers)) return {initial, initial, initial};
    return {numbers[0], numbers[1], numbers[2]};
}

Vec3 read_scale(json::Reader& reader, json::ValueReader& values) {
    const std::uint32_t offset = reader.offset();
    if (reader.peek() != json::Token::number && reader.peek() != json::Token::string) {
        return read_vector(reader, values, 1);
    }
    const float factor = values.real32().value_or(1);
    if (std::isinf(factor)) values.error(offset, "a transform must be finite");
    return {factor, factor, factor};
}

Quat read_rotation(json::Reader& reader, json::ValueReader& values, json::Problems& problems) {
    const std::uint32_t offset = reader.offset();
    std::array<float, 4> numbers{0, 0, 0, 1};
    if (!values.floats(numbers)) {
        if (!problems.empty() && problems.back().offset == offset && problems.back().message.ends_with("found 3")) {
            problems.back().message += R"(; angles go in "euler")";
        }
        return {};
    }
    values.normalise(numbers, offset);
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

void read_matrix(json::Reader& reader, json::ValueReader& values, Mat4& matrix) {
    const std::uint32_t offset = reader.offset();
    if (!read_finite(reader, values, matrix.m)) return;
    const auto is_near = [&](std::size_t index, float wanted) {
        return std::abs(matrix.m.at(index) - wanted) <= 1e-6F;
    };
    if (!is_near(3, 0) || !is_near(7, 0) || !is_near(11, 0) || !is_near(15, 1)) {
        values.error(offset, "the matrix must be affine and column-major: numbers 4, 8, 12 and 16 are 0, 0, 0 and 1");
    }
}

}  // namespace

bool is_transform_key(std::string_view key) {
    return json::find_name(transform_keys, key) != transform_keys.size();
}

Quat euler_rotation(Vec3 degrees) {
    const auto [sx, cx] = sine_cosine(double{degrees.x} / 2);
    const auto [sy, cy] = sine_cosine(double{degrees.y} / 2);
    const auto [sz, cz] = sine_cosine(double{degrees.z} / 2);
    const auto part = [](double value) { return static_cast<float>(value) + 0; };
    return {part(cy * sx * cz + sy * cx * sz), part(sy * cx * cz - cy * sx * sz), part(cy * cx * sz - sy * sx * cz),
            part(cy * cx * cz + sy * sx * sz)};
}

void read_transform(json::Reader& reader, json::ValueReader& values, json::Problems& problems, ObjectData& object,
                    Mat4& matrix) {
    const std::uint32_t start = reader.offset();
    if (!values.expect(json::Token::object, "an object")) return;
    unsigned seen = 0;
    unsigned given = 0;
    for (bool more = reader.enter_object(); more; more = reader.next_member()) {
        const auto [key, name, offset] = json::read_key(reader, transform_keys);
        if (key == transform_keys.size()) {
            values.unknown_key(name, offset, transform_keys);
            continue;
        }
        if ((std::exchange(seen, seen | 1U << key) >> key & 1U) != 0) {
            values.repeated_key(name, offset);
            continue;
        }
        if (reader.skip_null()) continue;
        given |= 1U << key;
        const std::size_t first_problem = problems.size();
        switch (key) {
            case position_key: object.position = read_vector(reader, values, 0); break;
            case rotation_key: object.rotation = read_rotation(reader, values, problems); break;
            case scale_key: object.scale = read_scale(reader, values); break;
            case euler_key: object.rotation = euler_rotation(read_vector(reader, values, 0)); break;
            default: read_matrix(reader, values, matrix);
        }
        if (problems.size() != first_problem) values.add_step(first_problem, transform_keys[key]);
    }
    const auto has = [&](TransformKey key) { return (given >> key & 1U) != 0; };
    if (has(rotation_key) && has(euler_key)) values.error(start, R"(give "rotation" or "euler", not both)");
    if (has(matrix_key) && given != 1U << matrix_key) values.error(start, R"("matrix" allows no other key beside it)");
    if (has(position_key)) object.given |= given_position;
    if (has(rotation_key) || has(euler_key)) object.given |= given_rotation;
    if (has(scale_key)) object.given |= given_scale;
    if (has(matrix_key)) object.given |= given_matrix;
}

}  // namespace bake::scene

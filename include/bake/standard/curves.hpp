#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "bake/reflect/schema.hpp"

// Ready field types for Unity's AnimationCurve and Gradient. A types file names them without declaring them.
// The evaluate functions also take the structs that `bake codegen` writes for them.
namespace bake {

struct Keyframe {
    float time = 0;
    float value = 0;
    /// Slopes. An infinite one makes a step.
    float in_tangent = 0;
    float out_tangent = 0;
    /// How far the handle reaches, as a part of the time to the neighbouring key.
    float in_weight = 1.0F / 3;
    float out_weight = 1.0F / 3;
    static constexpr auto schema =
        structure("Keyframe", field("time", &Keyframe::time), field("value", &Keyframe::value),
                  field("inTangent", &Keyframe::in_tangent), field("outTangent", &Keyframe::out_tangent),
                  field("inWeight", &Keyframe::in_weight), field("outWeight", &Keyframe::out_weight))
            .alias("bake.Keyframe");
};

struct AnimationCurve {
    enum class Wrap : std::uint32_t { clamp, loop, ping_pong };

    List<Keyframe> keys;  ///< By rising time.
    Wrap before = Wrap::clamp;
    Wrap after = Wrap::clamp;
    static constexpr auto schema =
        structure("AnimationCurve", field("keys", &AnimationCurve::keys),
                  field("before", &AnimationCurve::before).values("clamp", "loop", "pingPong"),
                  field("after", &AnimationCurve::after).values("clamp", "loop", "pingPong"))
            .alias("bake.AnimationCurve");
};

struct GradientColor {
    float time = 0;
    Vec3 color{1, 1, 1};
    static constexpr auto schema =
        structure("GradientColor", field("time", &GradientColor::time), field("color", &GradientColor::color))
            .alias("bake.GradientColor");
};

struct GradientAlpha {
    float time = 0;
    float alpha = 1;
    static constexpr auto schema =
        structure("GradientAlpha", field("time", &GradientAlpha::time), field("alpha", &GradientAlpha::alpha))
            .alias("bake.GradientAlpha");
};

struct Gradient {
    enum class Mode : std::uint32_t {
        blend,
        fixed,       ///< The next key holds.
        perceptual,  ///< The colours are sRGB, and are blended in Oklab.
    };

    List<GradientColor> colors;  ///< Both by rising time, from 0 to 1.
    List<GradientAlpha> alphas;
    Mode mode = Mode::blend;
    static constexpr auto schema =
        structure("Gradient", field("colors", &Gradient::colors), field("alphas", &Gradient::alphas),
                  field("mode", &Gradient::mode).values("blend", "fixed", "perceptual"))
            .alias("bake.Gradient");
};

namespace detail {

template <class Key>
struct KeyPair {
    const Key& from;
    const Key& to;
    float part;  ///< Of the way between them.
};

/// Outside the keys, of which there is one at least, both are the nearest.
template <class Key>
KeyPair<Key> keys_around(List<Key> keys, float time) {
    const Key* to = std::partition_point(keys.begin(), keys.end(), [&](const Key& key) { return key.time < time; });
    if (to == keys.end()) return {to[-1], to[-1], 0};
    if (to == keys.begin() || to->time == time) return {*to, *to, 0};
    return {to[-1], *to, (time - to[-1].time) / (to->time - to[-1].time)};
}

inline float wrapped(float time, float first, float last, AnimationCurve::Wrap wrap) {
    if (wrap == AnimationCurve::Wrap::clamp || !(first < last)) return time;
    const float period = (wrap == AnimationCurve::Wrap::loop ? 1.0F : 2.0F) * (last - first);
    const float within = time - first - period * std::floor((time - first) / period);
    return first + (within > last - first ? period - within : within);
}

inline double bezier(double a, double b, double c, double d, double t) {
    const double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/// Oklab is linear in the cube roots of the eye's three responses, so blending those is enough.
inline Vec3 blend_in_oklab(Vec3 from, Vec3 to, float part) {
    const auto roots = [](Vec3 color) {
        const auto linear = [](float c) { return c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F); };
        const Vec3 rgb{linear(color.x), linear(color.y), linear(color.z)};
        return Vec3{std::cbrt(dot(rgb, {0.41222147F, 0.53633254F, 0.05144599F})),
                    std::cbrt(dot(rgb, {0.2119035F, 0.6806995F, 0.10739696F})),
                    std::cbrt(dot(rgb, {0.08830246F, 0.28171884F, 0.6299787F}))};
    };
    const Vec3 mixed = roots(from) * (1 - part) + roots(to) * part;
    const Vec3 cubed{mixed.x * mixed.x * mixed.x, mixed.y * mixed.y * mixed.y, mixed.z * mixed.z * mixed.z};
    const auto encoded = [&](Vec3 row) {
        const float c = dot(cubed, row);
        return c <= 0.0031308F ? 12.92F * c : 1.055F * std::pow(c, 1 / 2.4F) - 0.055F;
    };
    return {encoded({4.0767417F, -3.3077116F, 0.23096993F}), encoded({-1.268438F, 2.6097574F, -0.3413194F}),
            encoded({-0.00419609F, -0.7034186F, 1.7076147F})};
}

}  // namespace detail

/// 0 for a curve without keys. A curve that is still in its file needs resolve() first.
template <class Curve>
float evaluate_curve(const Curve& curve, float time) {
    if (curve.keys.empty()) return 0;
    const float first = curve.keys[0].time;
    const float last = curve.keys[curve.keys.size() - 1].time;
    if (time < first) time = detail::wrapped(time, first, last, static_cast<AnimationCurve::Wrap>(curve.before));
    if (time > last) time = detail::wrapped(time, first, last, static_cast<AnimationCurve::Wrap>(curve.after));
    const auto [from, to, part] = detail::keys_around(curve.keys, time);
    if (&from == &to || std::isinf(from.out_tangent) || std::isinf(to.in_tangent)) return from.value;
    // Handles of a third of the way make time linear along the segment. For others, bisection finds the place.
    double along = part;
    if (from.out_weight != 1.0F / 3 || to.in_weight != 1.0F / 3) {
        along = 0.5;
        for (int halving = 2; halving < 32; ++halving) {
            const bool is_early = detail::bezier(0, from.out_weight, 1 - to.in_weight, 1, along) < part;
            along += std::ldexp(is_early ? 1.0 : -1.0, -halving);
        }
    }
    const float duration = to.time - from.time;
    return static_cast<float>(detail::bezier(from.value, from.value + from.out_tangent * from.out_weight * duration,
                                             to.value - to.in_tangent * to.in_weight * duration, to.value, along));
}

/// Red, green, blue and alpha. Without keys, it is opaque white.
template <class AnyGradient>
Vec4 evaluate_gradient(const AnyGradient& gradient, float time) {
    const auto mode = static_cast<Gradient::Mode>(gradient.mode);
    Vec3 color{1, 1, 1};
    if (!gradient.colors.empty()) {
        const auto [from, to, part] = detail::keys_around(gradient.colors, time);
        color = mode == Gradient::Mode::fixed || &from == &to ? to.color
                : mode == Gradient::Mode::blend               ? from.color * (1 - part) + to.color * part
                                                              : detail::blend_in_oklab(from.color, to.color, part);
    }
    if (gradient.alphas.empty()) return {color.x, color.y, color.z, 1};
    const auto [from, to, part] = detail::keys_around(gradient.alphas, time);
    return {color.x, color.y, color.z,
            mode == Gradient::Mode::fixed ? to.alpha : std::lerp(from.alpha, to.alpha, part)};
}

}  // namespace bake

// The matrices are stored as DirectXMath and Skirl store them.
cbuffer camera : register(b0) {
    float4x4 view;
    float4x4 projection;
};
